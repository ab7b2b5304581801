package org.netverdict.core.facts;

/**
 * The paths to one server, or from one cell, that were judged lately.
 *
 * @param slowShare the share of them that are slow
 * @param slowPaths the pairs of a client and a server that are slow
 * @param slowClients the distinct clients among those
 * @param slowServers the distinct servers among those
 * @param slowCells the distinct cells among those
 */
public record PathGroup(
    double slowShare, int slowPaths, int slowClients, int slowServers, int slowCells) {}
