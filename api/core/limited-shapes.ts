/** Shapes that say what a limited caller gets of them. That holds wherever one stands in any operation's result. */
import { z } from "zod";
import type { Sight } from "@/domain/alerts/within";

/** Undefined leaves the value out of its list. */
type Trim<Value = unknown> = (value: Value, sight: Sight) => Value | undefined;

const trims = z.registry<{ trim: unknown }>();

export function limited<Shape extends z.ZodType>(shape: Shape, trim: Trim<z.output<Shape>>): Shape {
  trims.add(shape as z.ZodType, { trim });
  return shape;
}

function inTurn(given: (Trim | undefined)[]): Trim | undefined {
  const steps = given.filter((step) => step !== undefined);
  if (steps.length === 0) return undefined;
  return (value, sight) => steps.reduce((left, step) => left && step(left, sight), value);
}

function trimField(name: string, trim: Trim | undefined): Trim | undefined {
  return (
    trim &&
    ((value, sight) => {
      const field = (value as Record<string, unknown>)[name];
      return field === undefined ? value : { ...(value as object), [name]: trim(field, sight) };
    })
  );
}

function trimParts(shape: z.core.$ZodType): Trim | undefined {
  if (shape instanceof z.ZodOptional || shape instanceof z.ZodNullable) return trimOf(shape.unwrap());
  if (shape instanceof z.ZodUnion) return inTurn(shape.options.map(trimOf));
  if (shape instanceof z.ZodObject) {
    return inTurn(Object.entries(shape.shape).map(([name, field]) => trimField(name, trimOf(field))));
  }
  const trim = shape instanceof z.ZodArray ? trimOf(shape.element) : undefined;
  return trim && ((list, sight) => (list as unknown[]).flatMap((item) => trim(item, sight) ?? []));
}

/** Undefined for a shape that holds no limited one. */
export function trimOf(shape: z.core.$ZodType): Trim | undefined {
  return inTurn([trims.get(shape)?.trim as Trim | undefined, trimParts(shape)]);
}
