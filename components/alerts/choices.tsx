import type { ReactNode } from "react";
import { Checkbox } from "../ui/field";

interface Labelled {
  legend: string;
  hint?: string;
}

export function Choices({ legend, hint, children }: Labelled & { children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{legend}</legend>
      <div className="flex flex-wrap gap-x-4 gap-y-2">{children}</div>
      {hint && <p className="mt-1 text-muted text-xs">{hint}</p>}
    </fieldset>
  );
}

interface CheckboxesProps<Value> extends Labelled {
  options: readonly { value: Value; label: string }[];
  chosen: readonly Value[];
  onChange: (chosen: Value[]) => void;
}

export function Checkboxes<Value extends string>({
  options,
  chosen,
  onChange,
  ...labelled
}: CheckboxesProps<Value>): ReactNode {
  return (
    <Choices {...labelled}>
      {options.map(({ value, label }) => (
        <Checkbox
          key={value}
          label={label}
          checked={chosen.includes(value)}
          onChange={(event) =>
            onChange(event.target.checked ? [...chosen, value] : chosen.filter((other) => other !== value))
          }
        />
      ))}
    </Choices>
  );
}
