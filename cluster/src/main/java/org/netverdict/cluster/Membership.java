package org.netverdict.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.state.Codec;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;

/**
 * What a service brings to a cluster.
 *
 * @param name what {@code status} calls it
 * @param identity the same at each start, and different from that of every other member
 * @param claims what no other member may have, in words that follow "already has"
 * @param needed the names of the members to which the configuration leaves an input
 * @param folder for Kafka Streams' own files
 * @param state on the storage, and saved by the service
 * @param press checks and compiles an edition, or throws {@link UserError}
 */
public record Membership(
    String name,
    String identity,
    List<String> claims,
    List<String> needed,
    Site site,
    Path folder,
    DurableStorage storage,
    State state,
    Codec codec,
    Function<Edition, CompiledEdition> press,
    Consumer<String> log) {}
