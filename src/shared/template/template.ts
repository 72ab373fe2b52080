import { Template } from '@huggingface/jinja';
import type { Json } from '../json.ts';
import type { ChatFormat } from '../model.ts';

export const TEMPLATE_RENDERER: string = '@huggingface/jinja 0.5.13, reprise layer 0';

export function compileTemplate(source: string): (scope: Record<string, Json>) => string {
  const template = new Template(`${source}\n`);
  return (scope) => template.render(scope);
}

export function compileValue(source: string): (scope: Record<string, Json>) => Json {
  const expression = /^\{\{((?:(?!\}\}).)*)\}\}$/s.exec(source)?.[1];
  if (expression === undefined) return compileTemplate(source);
  const render = compileTemplate(`{{ (${expression}) | tojson }}`);
  return (scope) => JSON.parse(render(scope));
}

export function compileCondition(source: string): (scope: Record<string, Json>) => boolean {
  const render = compileTemplate(`{% if ${source.replace(/^\s*\{\{|\}\}\s*$/g, '')} %}1{% endif %}`);
  return (scope) => render(scope) === '1';
}

export function compileChatTemplate(format: ChatFormat): (messages: { role: string; content: string }[]) => string {
  const template = new Template(format.template);
  return (messages) => template.render({ ...format.tokens, messages, add_generation_prompt: true });
}
