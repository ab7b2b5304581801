package org.netverdict.app.api;

/** A person or program that has logged in. */
public record User(String name, UserRole role) {}
