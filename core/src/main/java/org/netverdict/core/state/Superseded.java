package org.netverdict.core.state;

/**
 * An event or fact in the shape that an earlier release stored. It is listed under its old stored
 * name, and is turned into today's as it is read. It has to be an event or fact itself.
 */
public interface Superseded<T> {
  T current();
}
