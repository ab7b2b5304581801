package org.netverdict.core.state;

/**
 * Names and types a store. Keys and values are records, or classes with plain fields and a
 * constructor without arguments, made of primitives, arrays, text, enums, times, collections and
 * more of the same; map keys inside them are text, numbers or enums. A field is saved under its
 * name, or its {@link StoredAs}. Transient fields are not saved.
 *
 * @param version raised, with a {@link Migration}, whenever the stored shape or its meaning changes
 */
public record StoreSpec<K, V>(String name, int version, Class<K> keyType, Class<V> valueType) {}
