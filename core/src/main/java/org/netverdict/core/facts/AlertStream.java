package org.netverdict.core.facts;

/**
 * The hourly counts of one signature between one host and one peer, measured. It comes with one
 * {@link Observation}, which a rule sets aside if the stream is periodic.
 *
 * @param signatureShare the signature's share of the host's alerts, noise apart
 * @param addressShare the peer's share of that signature's alerts
 * @param hours how long the stream has been watched
 * @param periodHours the period that fits best, from 1 to 24
 * @param regularity the autocorrelation of the counts at the best period, from 0 to 1
 */
public record AlertStream(
    double signatureShare, double addressShare, int hours, int periodHours, double regularity) {}
