import type { Kept } from '../../formats/content.ts';
import type { Upload } from '../../formats/read.ts';
import { recordKind } from '../../store/store.ts';
import type { Catalogue } from './catalogue.ts';

/** An upload that raised a question, kept so that it can be read again with the answer. A file is in base64. */
export interface Draft extends Pick<Upload, 'sheet' | 'rules' | 'roll'> {
  source: string | { name: string; base64: string };
  seat?: string;
}

/** A scenario names its `picture` by its key. Format 1's holds its own `image`, which still reads. */
export type StoredContent = Kept & { picture?: string };

export const catalogues = recordKind<Catalogue>({ name: 'library', migrations: [] });
export const contents = recordKind<StoredContent>({ name: 'library-item', migrations: [(content: Kept) => content] });
export const drafts = recordKind<Draft>({ name: 'library-draft', migrations: [] });
