import type { REST } from '@discordjs/rest';
import {
  type APIApplication,
  ApplicationIntegrationType as Install,
  OAuth2Scopes,
  Routes,
} from 'discord-api-types/v10';
import { lacking } from './permissions.ts';

const PAGE = 'On the Installation page of the developer portal,';

export const readApplication = async (rest: REST): Promise<APIApplication> =>
  (await rest.get(Routes.currentApplication())) as APIApplication;

/** Lets somebody roll dice in DMs, and in servers that lack the bot. */
export const userInstallLink = (application: string): string =>
  `https://discord.com/oauth2/authorize?client_id=${application}&integration_type=1&scope=applications.commands`;

function addAppProblems({ bot_public, integration_types_config }: APIApplication): string[] {
  const guild = integration_types_config?.[Install.GuildInstall];
  if (!guild) return [`No server can add the bot. ${PAGE} tick Guild Install.`];
  const defaults = guild.oauth2_install_params;
  // A private bot without defaults is added only by its owner, through our own link.
  if (!defaults && !bot_public) return [];
  if (!defaults?.scopes.includes(OAuth2Scopes.Bot))
    return [
      `The Add App button installs the commands without the bot, so games there cannot post or keep time. ${PAGE} add the scope "bot" to Guild Install under Default Install Settings.`,
    ];
  const missing = new Set([false, true].flatMap((inThread) => lacking(BigInt(defaults.permissions), inThread)));
  if (missing.size === 0) return [];
  return [
    `The Add App button asks for too few permissions. ${PAGE} add these to Guild Install under Default Install Settings: ${[...missing].join(', ')}.`,
  ];
}

/** What is wrong with the application's settings, each with its remedy. */
export function installProblems(application: APIApplication): string[] {
  const problems = addAppProblems(application);
  if (!application.integration_types_config?.[Install.UserInstall])
    problems.push(`Nobody can add the dice commands to their own account. ${PAGE} tick User Install.`);
  if (application.interactions_endpoint_url)
    problems.push(
      'Discord sends every command to a web address, and none to Tallyho. On the General Information page of the developer portal, clear Interactions Endpoint URL.',
    );
  return problems;
}
