package org.netverdict.rules.lang;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.netverdict.core.Words;
import org.netverdict.core.facts.Fact;

/** The types that patterns can match: the public classes of the facts' package. */
public final class FactTypes {
  private static final Set<String> ITEMS =
      Set.of("Integer", "Long", "Double", "String", "Address", "Signature", "PortRange");

  private static final class Found {
    static final List<Class<?>> ALL = list();
  }

  private FactTypes() {}

  /** Returns them by name, without interfaces and enumerations. */
  public static List<Class<?>> all() {
    return Found.ALL;
  }

  /** Returns the type of that name, or throws {@link IllegalArgumentException} with the nearest. */
  public static Class<?> named(String name) {
    return AllowList.fact(name)
        .orElseThrow(() ->
            new Mistake(
                "unknown fact "
                    + Words.quoted(name)
                    + Words.suggestion(name, all().stream().map(Class::getSimpleName).toList())));
  }

  static Class<?> matchable(String name) {
    String simple = name.replace(Fact.class.getPackageName() + ".", "");
    if (simple.contains(".")) {
      throw Mistake.refused("the type " + Words.quoted(name));
    }
    return ITEMS.contains(simple) ? AllowList.type(simple).orElseThrow() : named(simple);
  }

  private static List<Class<?>> list() {
    String folder = Fact.class.getPackageName().replace('.', '/');
    try {
      Path home = Path.of(Fact.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(home)) {
        return list(home.resolve(folder));
      }
      try (FileSystem jar = FileSystems.newFileSystem(home)) {
        return list(jar.getPath(folder));
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot list the types of facts", e);
    }
  }

  private static List<Class<?>> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString().replace(".class", ""))
          .filter(name -> name.matches("\\w+"))
          .sorted()
          .flatMap(name -> AllowList.fact(name).stream())
          .filter(type -> !type.isInterface() && !type.isEnum())
          .toList();
    }
  }
}
