import { InputError } from '../problem.ts';
import { compileExpression, compileFilter, type Evaluate } from './expressions.ts';
import type { Dialect, Frame } from './frame.ts';
import { checkLength, spend, WORK_PER_ELEMENT, WORK_PER_STEP } from './limits.ts';
import { syntaxError } from './parse.ts';
import { print } from './print.ts';
import type { Expression, For, Macro, Statement } from './syntax.ts';
import { type Callable, elementsOf, fail, Missing, Namespace, truthy, type Value } from './values.ts';

interface Output {
  text: string;
}

/** Adds to the output, and says so if a loop is to be left. */
type Execute = (frame: Frame, output: Output) => 'Break' | 'Continue' | null;

/** A function that renders the statements to text, with variables of their own. */
export function compileBody(body: Statement[], dialect: Dialect): (frame: Frame) => string {
  const execute = compileBlock(body, dialect);
  return (frame) => {
    const output = { text: '' };
    if (execute(frame.child(), output)) fail('"break" and "continue" must stand directly in a loop');
    return output.text;
  };
}

function compileBlock(body: Statement[], dialect: Dialect): Execute {
  const steps = body.map((statement) => compileStatement(statement, dialect));
  return (frame, output) => {
    spend(steps.length * WORK_PER_ELEMENT);
    for (const step of steps) {
      const jump = step(frame, output);
      if (jump) return jump;
    }
    return null;
  };
}

function compileStatement(node: Statement, dialect: Dialect): Execute {
  switch (node.type) {
    case 'If': {
      const test = compileExpression(node.test, dialect);
      const [yes, no] = [compileBlock(node.body, dialect), compileBlock(node.alternate, dialect)];
      return (frame, output) => (truthy(test(frame)) ? yes : no)(frame, output);
    }
    case 'For':
      return compileFor(node, dialect);
    case 'Break':
    case 'Continue':
      return () => node.type;
    case 'Set':
      return assigning(
        node.assignee,
        node.value ? compileExpression(node.value, dialect) : compileBody(node.body, dialect),
      );
    case 'Macro':
      return assigning(node.name, compileMacro(node, dialect));
    case 'FilterStatement': {
      const [body, filter] = [compileBody(node.body, dialect), compileFilter(node.filter, dialect)];
      return printing((frame) => filter(body(frame), frame));
    }
    default:
      return printing(compileExpression(node, dialect));
  }
}

function printing(evaluate: Evaluate): Execute {
  return (frame, output) => {
    output.text += print(evaluate(frame));
    checkLength(output.text.length);
    return null;
  };
}

function assigning(target: Expression, evaluate: Evaluate): Execute {
  const assign = compileTarget(target);
  return (frame) => {
    assign(frame, evaluate(frame));
    return null;
  };
}

function compileTarget(node: Expression): (frame: Frame, value: Value) => void {
  if (node.type === 'Identifier') return (frame, value) => frame.set(node.value, value);
  if (node.type === 'TupleLiteral') {
    const targets = node.value.map(compileTarget);
    return (frame, value) => {
      const parts = elementsOf(value);
      if (parts.length !== targets.length)
        fail(`${parts.length} values cannot be unpacked into ${targets.length} names`);
      for (const [at, assign] of targets.entries()) assign(frame, parts[at] ?? null);
    };
  }
  if (
    node.type === 'MemberExpression' &&
    !node.computed &&
    node.object.type === 'Identifier' &&
    node.property.type === 'Identifier'
  ) {
    const [name, attribute] = [node.object.value, node.property.value];
    return (frame, value) => {
      const owner = frame.get(name);
      if (!(owner instanceof Namespace))
        fail(`"${name}.${attribute}" cannot be set, since "${name}" is not a namespace()`);
      owner.attributes.set(attribute, value);
    };
  }
  throw syntaxError('only a name, several names or a field of a namespace can be set');
}

function compileFor(node: For, dialect: Dialect): Execute {
  const assign = compileTarget(node.loopvar);
  const selection = node.iterable.type === 'SelectExpression' ? node.iterable : null;
  const iterable = compileExpression(selection?.lhs ?? node.iterable, dialect);
  const test = selection && compileExpression(selection.test, dialect);
  const [body, otherwise] = [compileBlock(node.body, dialect), compileBlock(node.defaultBlock, dialect)];

  function frameFor(outer: Frame, element: Value): Frame {
    spend(WORK_PER_STEP);
    const frame = outer.child();
    assign(frame, element);
    return frame;
  }

  return (outer, output) => {
    const all = elementsOf(iterable(outer));
    const elements = test ? all.filter((element) => truthy(test(frameFor(outer, element)))) : all;
    const loop = new Namespace(new Map());
    // Jinja2 takes the else branch unless some turn has run to its end.
    let completed = false;
    for (const [at, element] of elements.entries()) {
      const frame = frameFor(outer, element);
      frame.set('loop', moveLoop(loop, elements, at));
      const jump = body(frame, output);
      if (jump === 'Break') break;
      completed ||= jump === null;
    }
    return completed ? null : otherwise(outer.child(), output);
  };
}

function moveLoop(loop: Namespace, elements: Value[], at: number): Namespace {
  const { length } = elements;
  loop.attributes
    .set('index', at + 1)
    .set('index0', at)
    .set('revindex', length - at)
    .set('revindex0', length - at - 1)
    .set('first', at === 0)
    .set('last', at === length - 1)
    .set('length', length)
    .set('cycle', (values) => (values.length > 0 ? (values[at % values.length] ?? null) : fail('it needs values')));
  if (at > 0) loop.attributes.set('previtem', elements[at - 1] ?? null);
  if (at < length - 1) loop.attributes.set('nextitem', elements[at + 1] ?? null);
  else loop.attributes.delete('nextitem');
  return loop;
}

function compileMacro(node: Macro, dialect: Dialect): (frame: Frame) => Callable {
  const body = compileBody(node.body, dialect);
  const parameters = node.args.map((parameter): [string, Evaluate] => {
    if (parameter.type !== 'Identifier') return [parameter.key.value, compileExpression(parameter.value, dialect)];
    const absence = (): InputError =>
      new InputError('template_error', `the argument "${parameter.value}" was not given`);
    return [parameter.value, () => new Missing(dialect.strict, absence)];
  });
  return (outer) => (positional, named) => {
    const open = parameters.slice(positional.length).map(([name]) => name);
    if (positional.length > parameters.length || [...named.keys()].some((name) => !open.includes(name))) {
      fail(`the arguments do not fit (${parameters.map(([name]) => name).join(', ')})`);
    }
    const frame = outer.child();
    for (const [at, [name, fallback]] of parameters.entries()) {
      const given = at < positional.length ? positional[at] : named.get(name);
      frame.set(name, given === undefined ? fallback(frame) : given);
    }
    return body(frame);
  };
}
