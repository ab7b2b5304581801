package org.netverdict.core.config;

/** Parses the text of a settings file. Thread-safe. */
public interface SettingsReader {
  /** Returns the tree, or an empty map after adding the syntax error to the problems. */
  Node read(String fileName, byte[] content, Problems problems);
}
