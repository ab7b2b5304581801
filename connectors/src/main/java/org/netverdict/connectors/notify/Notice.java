package org.netverdict.connectors.notify;

import org.netverdict.core.Verdict;
import org.netverdict.core.Words;

/** A verdict in the words that a person is sent. */
record Notice(String title, String body) {
  static Notice of(Verdict verdict) {
    String title =
        "["
            + verdict.severity()
            + "] "
            + verdict.analysis()
            + " "
            + verdict.outcome()
            + ": "
            + verdict.subject();
    String advice = verdict.advice().isEmpty() ? "" : "\n" + verdict.advice();
    return new Notice(
        Words.printable(title),
        verdict.message()
            + advice
            + "\n\n"
            + verdict.time()
            + ", rule \""
            + verdict.rule()
            + "\", verdict "
            + verdict.id());
  }
}
