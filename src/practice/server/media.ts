import { extname } from 'node:path';

const MEDIA_TYPES = new Map([
  ['.png', 'image/png'],
  ['.webp', 'image/webp'],
  ['.gif', 'image/gif'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
]);

export function mediaType(name: string): string {
  return MEDIA_TYPES.get(extname(name).toLowerCase()) ?? 'application/octet-stream';
}

export function isPicture(name: string): boolean {
  return mediaType(name).startsWith('image/');
}
