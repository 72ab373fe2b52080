import { create } from 'zustand';

export interface Question {
  /** What is being corrected. */
  subject: string;
  answer: (reason: string | null) => void;
}

export const useReason = create<{ question: Question | null }>(() => ({ question: null }));

/** Asks why a frozen reading is being corrected. Null means that the person thought better of it. */
export function askReason(subject: string): Promise<string | null> {
  useReason.getState().question?.answer(null);
  return new Promise((resolve) => {
    function answer(reason: string | null): void {
      useReason.setState({ question: null });
      resolve(reason);
    }
    useReason.setState({ question: { subject, answer } });
  });
}
