export interface Completion {
  label: string;
  description: string;
  /** The whole line, once this has been chosen. */
  line: string;
  /** The name of the option, if its value is a file. */
  upload?: string;
}

export interface Completions {
  heading: string;
  items: Completion[];
}
