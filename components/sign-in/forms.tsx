"use client";

import type { ReactNode } from "react";
import { NewPasswordField } from "../access-parts/new-password-field";
import { useSessionChange } from "../api/use-session-change";
import { Field, Input } from "../ui/field";
import { Form } from "../ui/form";

export function SignInForm({ next }: { next: string }): ReactNode {
  return (
    <Form change={useSessionChange("POST /api/auth/sign-in", next)} submit="Sign in">
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
    </Form>
  );
}

interface AcceptFormProps {
  token: string;
  /** Null when the link leaves the address to its holder. */
  email: string | null;
  asksName: boolean;
  asksPassword: boolean;
}

export function AcceptForm({ token, email, asksName, asksPassword }: AcceptFormProps): ReactNode {
  return (
    <Form
      change={useSessionChange("POST /api/auth/accept", "/")}
      submit={asksPassword ? "Save and sign in" : "Sign in"}
    >
      <input type="hidden" name="token" value={token} />
      {asksName && (
        <Field label="Name">
          <Input name="name" autoComplete="name" required autoFocus />
        </Field>
      )}
      <Field label="Email">
        <Input
          name="email"
          type="email"
          autoComplete="username"
          required
          defaultValue={email ?? ""}
          readOnly={!!email}
        />
      </Field>
      {asksPassword && <NewPasswordField label="Password" name="password" />}
    </Form>
  );
}
