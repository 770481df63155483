import type { Executor } from "../client";
import { people, type Role } from "../schema/people";

export interface Person {
  id: string;
  name: string;
  email: string;
  role: Role;
}

export function listPeople(db: Executor): Promise<Person[]> {
  const { id, name, email, role } = people;
  return db.select({ id, name, email, role }).from(people).orderBy(email);
}
