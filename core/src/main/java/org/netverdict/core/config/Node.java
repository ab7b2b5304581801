package org.netverdict.core.config;

import java.util.List;
import java.util.Map;

/** A piece of a settings file, with where it was written. */
public sealed interface Node {
  /** Returns {@code FILE:LINE}. For a value in a map it is the line of the key. */
  String place();

  /** A single value as typed. An absent value is empty text. */
  record Text(String place, String value) implements Node {}

  /** A list. */
  record Items(String place, List<Node> items) implements Node {}

  /** A map, in the order written. */
  record Entries(String place, Map<String, Node> entries) implements Node {}
}
