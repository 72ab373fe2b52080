import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  level?: 3 | 4;
  className?: string;
  children: ReactNode;
}

/** A region that is named by its heading. */
export function Section({ title, level = 3, className = '', children }: Props): ReactNode {
  const id = useId();
  const Heading = level === 3 ? 'h3' : 'h4';
  return (
    <section className={`section ${className}`} aria-labelledby={id}>
      <Heading id={id}>{title}</Heading>
      {children}
    </section>
  );
}
