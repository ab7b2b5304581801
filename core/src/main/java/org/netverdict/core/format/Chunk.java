package org.netverdict.core.format;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;

/**
 * Where a piece of input came from.
 *
 * @param offset of the buffer's position within its file; 0 starts a new file or message
 * @param complete whether a record ends here for certain, as at the end of a file or datagram
 * @param sender the peer, for input from the network
 * @param received when it arrived or, for a file, when that was last written
 */
public record Chunk(long offset, boolean complete, @Nullable Address sender, Instant received) {}
