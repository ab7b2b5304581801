package org.netverdict.ml.spot;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.facts.PathGroup;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Which paths were slow when last judged, by server and by cell, now or at an earlier second. */
final class PathGroups {
  private static final int CAPACITY = 20_000;

  /** A larger group is represented by the paths that were judged last. */
  private static final int MOST_MEMBERS = 64;

  private static final int MOST_SPELLS = 64;
  private static final int LONGEST_PAUSE_SECONDS = 5;

  record Member(DirectedPath route, String cell, long second, boolean slow) {}

  static final class Members {
    List<Member> list = new ArrayList<>();
  }

  /** Seconds through which a path was judged alike, with no long pause. */
  record Spell(long from, long to, boolean slow) {}

  static final class Spells {
    List<Spell> list = new ArrayList<>();
  }

  private final Store<String, Members> store;
  private final Store<DirectedPath, Spells> spells;

  PathGroups(State state, int paths) {
    store =
        state.store(
            new StoreSpec<>("groups", 1, String.class, Members.class),
            CAPACITY,
            (name, members) -> members.list.size() > 1);
    spells =
        state.store(
            new StoreSpec<>("spells", 1, DirectedPath.class, Spells.class), paths, (_, _) -> false);
  }

  /** Notes a judgement, in place of any at or after its second. */
  void note(Member member) {
    noteSpell(spells.edit(member.route(), _ -> new Spells()).list, member.second(), member.slow());
    for (String name : namesOf(member)) {
      List<Member> list = store.edit(name, _ -> new Members()).list;
      list.removeIf(other -> other.route().equals(member.route()));
      list.add(member);
      list.subList(0, Math.max(0, list.size() - MOST_MEMBERS)).clear();
    }
  }

  /** Returns the paths of the member's groups that were judged slow after it, and so without it. */
  Stream<DirectedPath> slowAfter(Member member) {
    return namesOf(member).stream()
        .flatMap(name -> membersOf(name).stream())
        .filter(other -> other.second() > member.second())
        .map(Member::route)
        .filter(path ->
            spellsOf(path).stream()
                .anyMatch(spell -> spell.slow() && spell.to() >= member.second()));
  }

  /** Tells whether the path was slow when it was last judged, and that only just. */
  boolean wasSlow(DirectedPath path, long second) {
    Spell last = spellAt(path, second - 1);
    return last != null && last.slow() && second - last.to() <= LONGEST_PAUSE_SECONDS;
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
    for (Member latest : membersOf(name)) {
      Member member = asOf(latest, second);
      if (member == null || (double) (second - member.second()) > seconds) {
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

  private @Nullable Member asOf(Member latest, long second) {
    if (latest.second() <= second) {
      return latest;
    }
    Spell spell = spellAt(latest.route(), second);
    return spell == null
        ? null
        : new Member(latest.route(), latest.cell(), Math.min(second, spell.to()), spell.slow());
  }

  private @Nullable Spell spellAt(DirectedPath path, long second) {
    for (Spell spell : spellsOf(path).reversed()) {
      if (spell.from() <= second) {
        return spell;
      }
    }
    return null;
  }

  private static void noteSpell(List<Spell> list, long second, boolean slow) {
    list.removeIf(spell -> spell.from() >= second);
    Spell last = list.isEmpty() ? null : list.getLast();
    if (last != null && last.slow() == slow && second - last.to() <= LONGEST_PAUSE_SECONDS) {
      list.set(list.size() - 1, new Spell(last.from(), second, slow));
    } else {
      list.add(new Spell(second, second, slow));
      list.subList(0, Math.max(0, list.size() - MOST_SPELLS)).clear();
    }
  }

  private static List<String> namesOf(Member member) {
    return List.of("server " + member.route().server(), "cell " + member.cell());
  }

  private List<Member> membersOf(String name) {
    return Objects.requireNonNullElseGet(store.get(name), Members::new).list;
  }

  private List<Spell> spellsOf(DirectedPath path) {
    return Objects.requireNonNullElseGet(spells.get(path), Spells::new).list;
  }
}
