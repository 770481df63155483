/** Which conversations a release is judged by. Its counts and their lists both come from here. */
import { type SQL, sql } from "drizzle-orm";
import { type CausePlace, isSameCause } from "@/domain/conversations/call";
import { hasTurn, isMatch, type Profile, sumOf } from "@/domain/conversations/profile";
import type { ReleasePart } from "@/domain/conversations/release-part";
import type { Filters } from "@/domain/metrics/dimensions";
import type { ReleaseCount, ReleaseKey } from "@/domain/releases/comparison";
import type { Length } from "@/domain/releases/running";
import type { Outcomes } from "@/domain/releases/verdict";
import { END_OF_TIME, type TimeRange } from "@/domain/time";
import { type Executor, rows } from "../client";
import { among } from "../conversations/keys";
import { type CountedProfile, countBegun } from "../conversations/totals";

/** One release's conversations, by profile. */
export class Side {
  readonly filters: Filters;
  readonly intended: readonly CausePlace[];
  readonly all: CountedProfile[];
  range?: TimeRange;
  lengths: Length[] = [];

  constructor(
    readonly db: Executor,
    readonly key: ReleaseKey,
    { intended, begun }: Service,
  ) {
    this.filters = { environment: [key.environment], service: [key.service], release: [key.release] };
    this.intended = intended;
    this.all = begun.filter(({ profile }) => hasTurn(profile, this.filters));
  }

  partOf = ({ releases }: Profile): ReleasePart => releases.find((part) => isMatch(part, this.filters)) as ReleasePart;

  causesOf = (profile: Profile): CausePlace[] => {
    const { causes, refused } = this.partOf(profile);
    return causes.filter((cause) => refused || !this.intended.some((marked) => isSameCause(marked, cause)));
  };

  isAffected = (profile: Profile): boolean => {
    const { refused, mismatched } = this.partOf(profile);
    return Boolean(refused || mismatched) || this.causesOf(profile).length > 0;
  };

  /** Those that were begun on the release, and went past one call there. */
  counted(all = this.all): CountedProfile[] {
    return all.filter(({ profile }) => this.partOf(profile).began && this.partOf(profile).continued);
  }

  /** Those that broke once, with its deploy. */
  spanning(): CountedProfile[] {
    return this.all.filter(({ profile }) => this.partOf(profile).spanning && !this.isAffected(profile));
  }

  outcomesOf(counted: readonly CountedProfile[]): Outcomes {
    const refused = sumOf(counted, (profile) => this.partOf(profile).refused);
    return { conversations: sumOf(counted), affected: sumOf(counted, this.isAffected), refused };
  }
}

export const ofProfiles = (counted: readonly CountedProfile[]): SQL =>
  among(
    "profile_id",
    counted.map(({ id }) => id),
  );

export interface Service {
  intended: readonly CausePlace[];
  begun: readonly CountedProfile[];
}

export async function readService(db: Executor, { environment, service }: ReleaseKey): Promise<Service> {
  const intended = await rows<CausePlace>(
    db,
    sql`select cause, nullif(path, '') as path from cause_marks
      where environment = ${environment} and service = ${service} and mark = 'intended'`,
  );
  const filters = { environment: [environment], service: [service] };
  return { intended, begun: await countBegun(db, { from: 0, to: END_OF_TIME, filters }) };
}

/** A condition on `conversations`, for those in one of a release's counts. `cause` narrows them to its own count. */
export async function isInReleaseCount(
  db: Executor,
  key: ReleaseKey,
  count: ReleaseCount,
  { cause, path }: Partial<CausePlace>,
): Promise<SQL> {
  const side = new Side(db, key, await readService(db, key));
  const tests: Record<ReleaseCount, (profile: Profile) => unknown> = {
    conversations: () => true,
    spanning: () => true,
    affected: side.isAffected,
    refused: (profile) => side.partOf(profile).refused,
  };
  const hasCause = (profile: Profile): boolean =>
    !cause || side.causesOf(profile).some((own) => own.cause === cause && (path ?? own.path) === own.path);
  const all = count === "spanning" ? side.spanning() : side.counted();
  return ofProfiles(all.filter(({ profile }) => tests[count](profile) && hasCause(profile)));
}
