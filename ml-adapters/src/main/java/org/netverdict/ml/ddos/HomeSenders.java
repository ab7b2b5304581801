package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.List;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Note;

/** A flood that home hosts send much of. They may be in any cell. */
record HomeSenders(Instant time, Subject subject, List<Surge> parts) implements Note {}
