package org.netverdict.app.incident;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.netverdict.core.incident.Change;

/** What a command asks of the holder of a state folder. An option that is not given is empty. */
record Request(Verb verb, Map<String, String> options) {
  /** What is asked. */
  enum Verb {
    LIST_INCIDENTS,
    LIST_ACTIONS,
    SHOW,
    /** An incident's details as stored, for a command that works on them. */
    DETAIL,
    CHANGE
  }

  static Request of(Change change) {
    return new Request(
        Verb.CHANGE,
        Map.of(
            "kind",
            change.kind().name(),
            "id",
            change.id(),
            "text",
            change.text(),
            "who",
            change.who(),
            "when",
            change.when().toString(),
            "reason",
            change.reason()));
  }

  static Request parse(String text) throws IOException {
    Properties read = new Properties();
    read.load(new StringReader(text));
    Map<String, String> options = new HashMap<>();
    read.stringPropertyNames().forEach(name -> options.put(name, read.getProperty(name)));
    return new Request(Verb.valueOf(options.getOrDefault("verb", "")), options);
  }

  String get(String option) {
    return options.getOrDefault(option, "");
  }

  boolean is(String option) {
    return get(option).equals("true");
  }

  /** Returns the change, for the incident or action of that whole id. */
  Change change(String id) {
    return new Change(
        Change.Kind.valueOf(get("kind")),
        id,
        get("text"),
        get("who"),
        Instant.parse(get("when")),
        get("reason"));
  }

  String toText() throws IOException {
    Properties written = new Properties();
    written.putAll(options);
    written.setProperty("verb", verb.name());
    StringWriter text = new StringWriter();
    written.store(text, null);
    return text.toString();
  }
}
