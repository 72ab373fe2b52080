// A recipe on disk, and how a study takes it in.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { type ParsedRecipe, parseRecipe } from '../../shared/recipe/parse.ts';
import type { StudyDocument } from '../../shared/study/document.ts';
import { type Correcting, takeClaim } from '../../shared/study/edits.ts';
import { inWords } from '../files/errors.ts';
import { hashText } from '../files/hash.ts';
import { decodeText } from '../readers/text.ts';

export interface RecipeFile extends ParsedRecipe {
  /** The folder that its paths are relative to. */
  base: string;
  sha256: string;
}

export async function readRecipe(path: string): Promise<RecipeFile> {
  const bytes = await readFile(path).catch((error: unknown) => Promise.reject(inWords(error, path)));
  const text = decodeText(bytes, path);
  return { ...parseRecipe(text, path), base: dirname(resolve(path)), sha256: hashText(text) };
}

/** A claim that the recipe no longer names stays in the study: dropping it would hide its verdict. */
export function takeRecipe(
  document: StudyDocument,
  { recipe, base, sha256 }: RecipeFile,
  corrections: ReadonlyMap<string, Correcting> = new Map(),
): StudyDocument {
  const claims = new Map(document.claims.map((state) => [state.claim.id, state]));
  for (const claim of recipe.claims) {
    claims.set(claim.id, takeClaim(claims.get(claim.id), claim, base, corrections.get(claim.id) ?? null));
  }
  const { title, description } = recipe;
  return { ...document, title, description, recipe_sha256: sha256, claims: [...claims.values()] };
}
