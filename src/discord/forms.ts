import {
  type APILabelComponent,
  type APIModalInteractionResponseCallbackData,
  InteractionResponseType as Callback,
  ComponentType,
  SelectMenuDefaultValueType,
  TextInputStyle,
} from 'discord-api-types/v10';
import { type Field, suggestedValues } from '../engine/contract/inputs.ts';
import { sameName } from '../engine/names.ts';
import { ownerFor } from '../games/storage/long-buttons.ts';
import { MOST_IN_MENU, type Value } from '../report/report.ts';
import { capitalised, clip } from '../report/text.ts';
import { type Offer, offersFor, suggestingFor } from './autocomplete.ts';
import type { ButtonIds, Pressed } from './button-ids.ts';
import type { Call, Command, Suggesting } from './command.ts';
import { formRow } from './components.ts';
import type { Responder } from './responder.ts';

type Control = APILabelComponent['component'];

const LONGEST_TITLE = 45;
const MOST_RADIO_BUTTONS = 5;
const MOST_NUMBERS_IN_MENU = 13;

interface Question {
  name: string;
  field: Field;
  required: boolean;
  /** What the button already holds. */
  held: Value | undefined;
}

/** Every value that the field takes, or none if it takes whatever is typed. */
async function closedList(command: Command, { name, field }: Question, suggesting: Suggesting): Promise<Offer[]> {
  const { type, least = 0, most = Infinity, measure, choices, unit, seat, onlySuggested } = field;
  if (type === 'integer' && !measure && most - least < MOST_NUMBERS_IN_MENU)
    return suggestedValues(field).map((value) => ({ name: value, value }));
  return choices || unit || seat || onlySuggested ? offersFor(command, name, suggesting) : [];
}

function picker({ name, field, required, held }: Question, offers: readonly Offer[], { table }: Suggesting): Control {
  // A button names a unit by its id.
  const wanted = (field.unit && table?.view.units.find(({ id }) => id === held)?.name) ?? held?.toString();
  const chosen =
    offers.find(({ value }) => value === wanted) ??
    offers.find(({ value }) => (wanted === undefined ? required && offers.length === 1 : sameName(value, wanted)));
  const options = offers.map((offer) => ({ label: offer.name, value: offer.value, default: offer === chosen }));
  // A radio button cannot be unticked, so an answer that may be left out gets a menu.
  const needsOne = required || held !== undefined;
  return field.choices && needsOne && options.length > 1 && options.length <= MOST_RADIO_BUTTONS
    ? { type: ComponentType.RadioGroup, custom_id: name, required, options }
    : { type: ComponentType.StringSelect, custom_id: name, required, min_values: Number(required), options };
}

function textBox({ name, field, required, held }: Question): Control {
  const longest = field.type === 'text' ? Math.min(4000, field.most ?? 100) : 20;
  return {
    type: ComponentType.TextInput,
    custom_id: name,
    style: longest > 1000 ? TextInputStyle.Paragraph : TextInputStyle.Short,
    required,
    max_length: longest,
    value: held?.toString().slice(0, longest) || undefined,
  };
}

async function controlFor(command: Command, question: Question, suggesting: Suggesting): Promise<Control> {
  const { name: custom_id, field, required, held } = question;
  const one = { custom_id, required, min_values: Number(required) };
  if (field.type === 'flag') return { type: ComponentType.Checkbox, custom_id, default: String(held) === 'true' };
  if (field.type === 'file') return { type: ComponentType.FileUpload, ...one };
  if (field.type === 'user') {
    const user = { type: SelectMenuDefaultValueType.User, id: String(held) } as const;
    return { type: ComponentType.UserSelect, ...one, default_values: held === undefined ? undefined : [user] };
  }
  const offers = await closedList(command, question, suggesting);
  return offers.length > 0 && offers.length <= MOST_IN_MENU ? picker(question, offers, suggesting) : textBox(question);
}

/** A form for some of a command's options, built from the caller's view and filled with what the button holds. */
export async function formOf(
  command: Command,
  pressed: Pressed,
  call: Call,
  ids: ButtonIds,
): Promise<APIModalInteractionResponseCallbackData> {
  await command.beforeForm?.(call);
  const { form = [], input } = pressed;
  const questions = form.map((name): Question => {
    const field = command.inputs[name];
    if (!field) throw new Error(`/${command.path} has no option ${name}`);
    const required = field.required === true || form.length === 1 || command.neededInForm?.includes(name) === true;
    return { name, field, required, held: input[name] };
  });
  // The form's id keeps only what an untouched answer means: for a box left unticked, “no” or nothing.
  const blanks = questions.map(({ name, field, required, held }) => {
    return [name, field.type === 'flag' && (required || held !== undefined) ? false : undefined];
  });
  const suggesting = await suggestingFor(call);
  return {
    custom_id: await ids.idOf(
      { ...pressed, input: { ...input, ...Object.fromEntries(blanks) }, form: undefined },
      ownerFor(call.guild, call.user),
    ),
    title: command.description.length <= LONGEST_TITLE ? command.description : `/${command.path}`,
    components: await Promise.all(
      questions.map(async (question) => ({
        type: ComponentType.Label as const,
        label: capitalised(question.name.replaceAll('-', ' ')),
        description: clip(question.field.description, 100),
        component: await controlFor(command, question, suggesting),
      })),
    ),
  };
}

/**
 * Discord sends nothing when a menu's chosen entry is picked again, and tells nobody when a form is cancelled. So an
 * entry of a menu is answered by clearing the menu, and then with a button for its form.
 */
export async function openForm(
  form: APIModalInteractionResponseCallbackData,
  pressed: Pressed,
  responder: Responder,
  ids: ButtonIds,
  owner: string,
): Promise<void> {
  if (!responder.isPick) {
    await responder.callback(Callback.Modal, form);
    return;
  }
  const components = [formRow(`${form.title}…`, await ids.idOf(pressed, owner))];
  const body = { content: '', embeds: [], components, attachments: [], allowed_mentions: { parse: [] } };
  await responder.send({ body, files: [] }, 'private');
}
