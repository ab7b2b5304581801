package org.netverdict.core.state;

/**
 * Names and types a store. Keys and values are records, or classes with plain fields and a
 * constructor without arguments, made of primitives, arrays, text, enums, times, collections and
 * more of the same; map keys inside them are text, numbers or enums. They are saved by field name.
 * Transient fields are not saved.
 *
 * @param version raised, with a migration, when saved values would no longer be read rightly
 */
public record StoreSpec<K, V>(String name, int version, Class<K> keyType, Class<V> valueType) {}
