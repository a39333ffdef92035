export const WELCOME = `This is Tallyho's practice table: the real bot, on a stand-in for Discord.
Try these first:
  /roll dice:2d6
  alice: /tgw drop weapon:bomb speed:18
  bob: /help
Tab completes a command. Type help for the rest, or quit.`;

export const HELP = `Start a line with a name, such as "bob:", to act as that user from then on.
  /tgw drop weapon:bomb speed:18   Run a command. For a file, give its path
  press Join                       Press a button or pick from a menu, by part of its label
  press first                      Press the first button of the newest message that has any
  choose Camel; Pup                Pick several from one menu
  submit Name: Red | Orders: Dive  Fill in the form that is open
  suggest /help topic:bo           Show what autocomplete offers
  say Good shot                    Talk in the channel, which buries the game's message
  channel north                    Move to another channel; "channel dm" is DMs with the bot
  dms closed                       Refuse DMs; "dms open" takes them again
  manager                          Gain Manage Server
  restart                          Stop the bot, and start it again
  look                             Show the last messages that this user can see
  expect "wins"                    Fail unless the last answer said so
  repeat until "wins": alice: press first | bob: press first
  repeat 3: /roll dice:2d6
  commands                         List the bot's commands
  # a comment
  quit`;
