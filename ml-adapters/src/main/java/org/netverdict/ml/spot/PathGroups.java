package org.netverdict.ml.spot;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.netverdict.core.Subject;
import org.netverdict.core.facts.PathGroup;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Which paths were slow when last judged, by server and by cell. */
final class PathGroups {
  private static final int CAPACITY = 20_000;

  /** A larger group is represented by the paths that were judged last. */
  private static final int MOST_MEMBERS = 64;

  record Member(DirectedPath route, String cell, long second, boolean slow) {}

  static final class Members {
    List<Member> list = new ArrayList<>();
  }

  private final Store<String, Members> store;

  PathGroups(State state) {
    store =
        state.store(
            new StoreSpec<>("groups", 1, String.class, Members.class),
            CAPACITY,
            (name, members) -> members.list.size() > 1);
  }

  void note(Member member) {
    for (String name : List.of("server " + member.route().server(), "cell " + member.cell())) {
      List<Member> list = store.edit(name, _ -> new Members()).list;
      list.removeIf(other -> other.route().equals(member.route()));
      list.add(member);
      list.subList(0, Math.max(0, list.size() - MOST_MEMBERS)).clear();
    }
  }

  PathGroup toServer(Subject server, long second, double seconds) {
    return count("server " + server, second, seconds);
  }

  PathGroup fromCell(String cell, long second, double seconds) {
    return count("cell " + cell, second, seconds);
  }

  private PathGroup count(String name, long second, double seconds) {
    Set<DirectedPath> all = new HashSet<>();
    Set<DirectedPath> slow = new HashSet<>();
    Set<Subject> clients = new HashSet<>();
    Set<Subject> servers = new HashSet<>();
    Set<String> cells = new HashSet<>();
    for (Member member : Objects.requireNonNullElseGet(store.get(name), Members::new).list) {
      if ((double) Math.abs(second - member.second()) > seconds) {
        continue;
      }
      DirectedPath bothWays =
          new DirectedPath(member.route().client(), member.route().server(), true);
      all.add(bothWays);
      if (member.slow()) {
        slow.add(bothWays);
        clients.add(bothWays.client());
        servers.add(bothWays.server());
        cells.add(member.cell());
      }
    }
    return new PathGroup(
        slow.size() / Math.max(1.0, all.size()),
        slow.size(),
        clients.size(),
        servers.size(),
        cells.size());
  }
}
