package org.netverdict.connectors.text;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Words;

/** A named place for one value of the record being read. A value that is not there is empty. */
public final class Field {
  private final String name;
  private @Nullable String text;
  private long number = -1;

  public Field(String name) {
    this.name = name;
  }

  public void set(String value) {
    text = value;
    number = -1;
  }

  void set(long value) {
    text = value < 0 ? Long.toString(value) : null;
    number = Math.max(value, -1);
  }

  public void clear() {
    text = null;
    number = -1;
  }

  public boolean isPresent() {
    return number >= 0 || (text != null && !text.isEmpty());
  }

  /** Returns this if it has a value, else the other. */
  public Field or(Field other) {
    return isPresent() ? this : other;
  }

  /** Returns this, or throws {@link BadRecord} if it has no value. */
  public Field required() {
    if (!isPresent()) {
      throw new BadRecord("the record has no " + Words.quoted(name));
    }
    return this;
  }

  public String text() {
    return text != null ? text : number >= 0 ? Long.toString(number) : "";
  }

  /** Returns a whole number that is not negative, or -1 if there is no value. */
  public long count() {
    return number >= 0 || !isPresent() ? number : Literals.count(text(), name);
  }

  /** Returns a whole number, or 0 if there is no value. */
  public long id() {
    return Math.max(count(), 0);
  }

  public int port() {
    return Literals.port(count());
  }

  public @Nullable Address address() {
    return isPresent() ? Literals.address(text()) : null;
  }
}
