import { findBy } from '../engine/names.ts';

/** The one thing that a reader cannot tell from a file. The likeliest option comes first. */
export interface Question<Value extends string = string> {
  /** A short word, different for each question that one file can raise. */
  id: string;
  text: string;
  options: readonly { value: Value; label: string }[];
}

/** The chosen values, by their questions' ids. */
export type Answers = Readonly<Record<string, string>>;

/** Stops a reading, which starts afresh once the question is answered. */
export class Unanswered extends Error {
  readonly question: Question;

  constructor(question: Question) {
    super(question.text);
    this.name = 'Unanswered';
    this.question = question;
  }
}

export function ask<const Value extends string>(answers: Answers, question: Question<Value>): Value {
  const answer = answers[question.id];
  if (answer === undefined) throw new Unanswered(question);
  return findBy(question.options, answer, `answer to ${question.id}`, ({ value }) => value).value;
}

/** `yes` and `no` say what each answer would do. */
export function askWhether(answers: Answers, id: string, text: string, yes: string, no: string): boolean {
  const options = [
    { value: 'yes', label: `Yes: ${yes}` },
    { value: 'no', label: `No: ${no}` },
  ];
  return ask(answers, { id, text, options }) === 'yes';
}

/** For a reading's `catch`. */
export function ifUnanswered(error: unknown): Question {
  if (error instanceof Unanswered) return error.question;
  throw error;
}
