/** Where it does not fit, a nested column's name loses its start, which its siblings share. */
export function ColumnName({ name, title = name }: { name: string; title?: string }) {
  return (
    <span className={name.includes(".") ? "clip clip-start" : "clip"} title={title}>
      <bdi dir="ltr">{name}</bdi>
    </span>
  );
}
