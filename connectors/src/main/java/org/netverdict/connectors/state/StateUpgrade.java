package org.netverdict.connectors.state;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.state.RawStorage;

/** A state file as a migration sees it, inside {@link StateFile#inTransaction}. */
final class StateUpgrade implements RawStorage {
  static final String VERSIONS = "versions";
  private static final int PAGE = 1024;

  private final StateFile file;

  StateUpgrade(StateFile file) {
    this.file = file;
  }

  @Override
  public SortedMap<String, Integer> versions() throws IOException {
    SortedMap<String, Integer> versions = new TreeMap<>();
    file.scan(
        VERSIONS,
        null,
        (key, value) -> {
          versions.put(
              StateCodec.decode(key, String.class), StateCodec.decode(value, Integer.class));
          return true;
        });
    return versions;
  }

  @Override
  public void setVersion(String store, int version) throws IOException {
    set(VERSIONS, StateCodec.encode(store), StateCodec.encode(version));
  }

  @Override
  public List<Entry> page(String store, byte @Nullable [] after) throws IOException {
    List<Entry> page = new ArrayList<>();
    byte[] from = after == null ? null : Arrays.copyOf(after, after.length + 1);
    file.scan(store, from, (key, value) -> page.add(new Entry(key, value)) && page.size() < PAGE);
    return page;
  }

  @Override
  public void set(String store, byte[] key, byte @Nullable [] value) throws IOException {
    file.write(List.of(new StateFile.Change(store, key, value)));
  }
}
