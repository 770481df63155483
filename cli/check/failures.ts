import type { CallRecord } from "@/domain/calls/record";
import type { Place } from "@/logs/record";

/** The attempts that failed in one way. */
export interface Failure {
  status: number;
  kind: string;
  count: number;
  first: Place;
}

export class Failures {
  private readonly byWay = new Map<string, Failure>();

  add({ counts, status, error_kind: kind = "other" }: CallRecord, place: Place): void {
    if (!counts.failed_calls) return;
    const failure = this.byWay.get(`${status} ${kind}`) ?? { status, kind, count: 0, first: place };
    failure.count++;
    this.byWay.set(`${status} ${kind}`, failure);
  }

  commonestFirst(): Failure[] {
    return [...this.byWay.values()].sort((a, b) => b.count - a.count);
  }
}
