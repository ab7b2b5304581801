package org.netverdict.app.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.netverdict.app.Cli;
import org.netverdict.cluster.Edition;
import org.netverdict.connectors.state.DeadLetterFolder;
import org.netverdict.connectors.state.StoredTypes;
import org.netverdict.core.ClusterStatus;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.state.Migration;
import org.netverdict.core.state.Superseded;
import org.netverdict.ml.model.ModelCard;
import org.netverdict.ml.model.ModelFile;

/** Each line of the record is a name and version, then the shape that they stand for, for good. */
class StoredShapesTest {
  private static final Path RECORD = Cli.ROOT.resolve("app/src/test/resources/stored-shapes.txt");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.netverdict");
  private static final List<DeclaredStore> STORES = new ArrayList<>();
  private static final SortedSet<String> SHAPES = new TreeSet<>();

  @BeforeAll
  static void describeAllThatIsStored() throws Exception {
    for (JavaClass type : PRODUCT) {
      if (!type.getPackageName().equals(Migration.class.getPackageName())
          && !type.getSimpleName().equals("Remembered")) {
        STORES.addAll(DeclaredStore.in(type.getName()));
      }
    }
    STORES.forEach(store -> add("store " + store.name() + " " + store.version(), store.types()));
    for (var named : StoredTypes.listed().entrySet()) {
      Class<?> type = Class.forName(named.getValue());
      assertThat(Event.class.isAssignableFrom(type) || Fact.class.isAssignableFrom(type))
          .as("%s is an event or a fact", type)
          .isTrue();
      if (Superseded.class.isAssignableFrom(type) || isWrittenAs(named.getKey(), type)) {
        add("type " + named.getKey(), List.of(type));
      }
    }
    add("dead letter " + constant(DeadLetterFolder.class, "VERSION"), List.of(DeadLetter.class));
    add("model card " + constant(ModelFile.class, "FORMAT"), List.of(ModelCard.class));
    add(
        "cluster messages "
            + constant(Class.forName("org.netverdict.cluster.MessageFormat"), "VERSION"),
        List.of(
            Verdict.class,
            SharedResults.Points.class,
            Signature.class,
            Edition.class,
            ClusterStatus.Member.class));
  }

  @Test
  void noShapeChangesWithoutANewVersion() throws Exception {
    List<String> recorded = Files.readAllLines(RECORD);
    Set<String> names = replacedNames(recorded);

    assertThat(
            SHAPES.stream()
                .filter(shape -> names.contains(nameOf(shape)) && !recorded.contains(shape)))
        .as("keep the stored names with @StoredAs, or raise the version and add a migration")
        .isEmpty();
  }

  @Test
  void everyShapeIsRecorded() throws Exception {
    SortedSet<String> recorded = new TreeSet<>(Files.readAllLines(RECORD));
    if (Boolean.getBoolean("update")) {
      Set<String> names = replacedNames(recorded);
      SHAPES.stream().filter(shape -> !names.contains(nameOf(shape))).forEach(recorded::add);
      Files.write(RECORD, recorded);
    }

    assertThat(
            SHAPES.stream()
                .filter(shape -> !recorded.contains(shape))
                .map(StoredShapesTest::nameOf))
        .as("run this test with -Dupdate to record new versions")
        .isEmpty();
  }

  @Test
  void migrationsLeadToEveryVersion() {
    List<Migration> migrations = Migration.all();
    for (DeclaredStore store : STORES) {
      for (int version = 1; version < store.version(); version++) {
        int from = version;
        assertThat(migrations)
            .as("a migration from version %d of %s", from, store.name())
            .anyMatch(step ->
                step.from() == from
                    && step.store().matches("(.*[*/])?" + store.name() + "(/items)?"));
      }
    }
  }

  @Test
  void everyEventAndFactHasAStoredNameThatStaysReadable() throws Exception {
    assertThat(
            PRODUCT.stream()
                .filter(type ->
                    !type.isInterface()
                        && !type.getModifiers().contains(JavaModifier.PRIVATE)
                        && !type.getPackageName().contains(".app."))
                .filter(type -> type.isAssignableTo(Event.class) || type.isAssignableTo(Fact.class))
                .map(JavaClass::getName))
        .isSubsetOf(StoredTypes.listed().values());
    assertThat(
            Files.readAllLines(RECORD).stream()
                .filter(line -> line.startsWith("type "))
                .map(line -> nameOf(line).substring("type ".length())))
        .isSubsetOf(StoredTypes.listed().keySet());
  }

  /**
   * Stores of several scopes may share a name, so one counts as changed only if a shape has gone.
   */
  private static Set<String> replacedNames(Collection<String> recorded) {
    return recorded.stream()
        .filter(line -> !SHAPES.contains(line))
        .map(StoredShapesTest::nameOf)
        .collect(Collectors.toSet());
  }

  private static void add(String name, List<Class<?>> types) {
    SHAPES.add(name + " = " + types.stream().map(Shape::of).collect(Collectors.joining("; ")));
  }

  private static String nameOf(String line) {
    return line.substring(0, line.indexOf(" = "));
  }

  private static boolean isWrittenAs(String name, Class<?> type) {
    return new StoredTypes().idFromValueAndType(null, null, type).equals(name);
  }

  private static Object constant(Class<?> type, String name) throws ReflectiveOperationException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(null);
  }
}
