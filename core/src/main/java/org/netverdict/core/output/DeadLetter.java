package org.netverdict.core.output;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Verdict;
import org.netverdict.core.format.Rejection;

/**
 * Input that could not be read, or a verdict that an output refused.
 *
 * @param origin the name of the input or output
 * @param content the input's bytes; empty for a verdict and for a whole file
 */
@SuppressWarnings("ArrayRecordComponent")
public record DeadLetter(
    Instant time,
    String origin,
    String place,
    String reason,
    byte[] content,
    @Nullable Verdict verdict) {
  public static DeadLetter of(String input, Rejection rejection, Instant time) {
    return new DeadLetter(
        time, input, rejection.place(), rejection.reason(), rejection.content(), null);
  }

  public static DeadLetter of(String output, Output.Refusal refusal, Instant time) {
    Verdict verdict = refusal.verdict();
    return new DeadLetter(time, output, verdict.id(), refusal.reason(), new byte[0], verdict);
  }

  /** Returns an id that is the same when a restart meets the same failure again. */
  public String id() {
    return Fingerprint.of(origin, place, Fingerprint.ofBytes(content)).substring(0, 12);
  }
}
