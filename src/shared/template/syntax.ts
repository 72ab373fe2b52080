// The tree that @huggingface/jinja's parser makes. The library does not export these types.

export interface Token {
  type: string;
  value: string;
  /** Ours: a comparison that continues another, as the second one in `0 < x < 5`. */
  chained?: boolean;
}

export interface Identifier {
  type: 'Identifier';
  value: string;
}

export interface Call {
  type: 'CallExpression';
  callee: Expression;
  args: Argument[];
}

export interface Binary {
  type: 'BinaryExpression';
  operator: Token;
  left: Expression;
  right: Expression;
}

export interface Member {
  type: 'MemberExpression';
  object: Expression;
  property: Expression | { type: 'SliceExpression'; start?: Expression; stop?: Expression; step?: Expression };
  computed: boolean;
}

export interface NamedArgument {
  type: 'KeywordArgumentExpression';
  key: Identifier;
  value: Expression;
}

export type Argument = Expression | NamedArgument;

export type Expression =
  | Identifier
  | Call
  | Binary
  | Member
  | { type: 'StringLiteral'; value: string }
  | { type: 'IntegerLiteral' | 'FloatLiteral'; value: number }
  | { type: 'ArrayLiteral' | 'TupleLiteral'; value: Expression[] }
  | { type: 'ObjectLiteral'; value: Map<Expression, Expression> }
  | { type: 'UnaryExpression'; operator: Token; argument: Expression }
  | { type: 'FilterExpression'; operand: Expression; filter: Expression }
  | { type: 'TestExpression'; operand: Expression; negate: boolean; test: Identifier }
  | { type: 'SelectExpression'; lhs: Expression; test: Expression }
  | { type: 'Ternary'; condition: Expression; trueExpr: Expression; falseExpr: Expression };

export interface For {
  type: 'For';
  loopvar: Expression;
  iterable: Expression;
  body: Statement[];
  defaultBlock: Statement[];
}

export interface Macro {
  type: 'Macro';
  name: Identifier;
  args: (Identifier | NamedArgument)[];
  body: Statement[];
}

export type Statement =
  | Expression
  | For
  | Macro
  | { type: 'If'; test: Expression; body: Statement[]; alternate: Statement[] }
  | { type: 'Set'; assignee: Expression; value: Expression | null; body: Statement[] }
  | { type: 'FilterStatement'; filter: Expression; body: Statement[] }
  | { type: 'Break' | 'Continue' };
