import type { ReactNode } from "react";
import { PASSWORD_LENGTH } from "@/domain/access/roles";
import { Field, Input } from "../ui/field";

export function NewPasswordField({ label, name }: { label: string; name: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${PASSWORD_LENGTH.min} characters.`}>
      <Input name={name} type="password" autoComplete="new-password" required minLength={PASSWORD_LENGTH.min} />
    </Field>
  );
}
