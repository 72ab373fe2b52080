/** The words of one language that bear on an answer, by role. Each is a list of phrases with commas between. */
export interface Language {
  /** Nouns for the answer itself. */
  answer?: string;
  /** Nouns for one of several choices. */
  option?: string;
  /** Nouns that may name the answer or only a step towards it. */
  result?: string;
  correct?: string;
  wrong?: string;
  final?: string;
  /** What links a noun to its value. */
  is?: string;
  /** What joins "answer" to "the question". */
  about?: string;
  /** Whole phrases that the chosen answer follows. */
  choose?: string;
  /** Whole phrases that point at an answer without naming it one. */
  itIs?: string;
  /** What may stand before a value and change nothing. */
  filler?: string;
  /** What follows the value where the verb comes last. */
  closer?: string;
  therefore?: string;
  because?: string;
  but?: string;
  and?: string;
  or?: string;
  not?: string;
  /** What makes a statement a supposition, or someone else's. */
  suppose?: string;
  /** What makes the number after it a limit. */
  bound?: string;
  /** What makes the number before it a limit. */
  boundAfter?: string;
  /** What joins the two ends of a range. */
  upTo?: string;
  /** What may begin a change of mind. */
  wait?: string;
  /** What takes back an answer. */
  retract?: string;
  /** What begins a check of an answer already given. */
  check?: string;
  /** What marks a sentence as beside the point. */
  remark?: string;
  refuse?: string;
  /** Headings of a further question or chat turn. */
  newTurn?: string;
  minus?: string;
  /** The words for zero, one, two and so on, in order. */
  counting?: string;
  /** The words for first, second and so on, in order. */
  ordinals?: string;
  /** Common words that betray a language which writes 1.500 for fifteen hundred. */
  decimalComma?: string;
}
