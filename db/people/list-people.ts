import type { Executor } from "../client";
import { type Person, people } from "../schema/people";

export function listPeople(db: Executor): Promise<Person[]> {
  const { id, name, email, role } = people;
  return db.select({ id, name, email, role }).from(people).orderBy(email);
}
