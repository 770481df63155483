"use client";

import type { ReactNode } from "react";
import { NewPasswordField } from "../access-parts/new-password-field";
import { request } from "../api/request";
import type { BodyOf } from "../api/types";
import { useSingleMutation } from "../api/use-single-mutation";
import { Card } from "../ui/card";
import { Field, Input } from "../ui/field";
import { Form } from "../ui/form";

export function PasswordCard({ email }: { email: string }): ReactNode {
  const change = useSingleMutation({
    mutationFn: (body: BodyOf<"POST /api/auth/password">) => request("POST /api/auth/password", { body }),
  });
  return (
    <Card title="Your password" description="Changing it signs you out everywhere else.">
      <Form change={change} submit="Change password" success="Your password is changed.">
        {/* Tells a password manager whose entry to update. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <Field label="Current password">
          <Input name="current_password" type="password" autoComplete="current-password" required />
        </Field>
        <NewPasswordField label="New password" name="new_password" />
      </Form>
    </Card>
  );
}
