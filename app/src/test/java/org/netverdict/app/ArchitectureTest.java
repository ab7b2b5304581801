package org.netverdict.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final List<String> SIBLINGS =
      List.of("connectors", "ml", "training", "rules", "routes", "cluster");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/test/"))
          .importPackages("org.netverdict");

  private static String module(String name) {
    return "org.netverdict." + name + "..";
  }

  @Test
  void coreNeedsOnlyTheJdkAndAnnotations() {
    classes()
        .that()
        .resideInAPackage(module("core"))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(module("core"), "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"connectors", "ml", "training", "rules", "routes", "cluster"})
  void aModuleKnowsNeitherItsSiblingsNorTheApp(String name) {
    String[] others =
        Stream.concat(SIBLINGS.stream(), Stream.of("app"))
            .filter(
                other -> !other.equals(name) && !(name.equals("training") && other.equals("ml")))
            .map(ArchitectureTest::module)
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(module(name))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(others)
        .allowEmptyShould(true)
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.camel.., routes",
    "org.apache.kafka.streams.., cluster",
    "org.drools.., rules",
    "org.kie.., rules",
    "weka.., ml training"
  })
  void eachFrameworkAppearsOnlyInItsModules(String framework, String owners) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            Stream.of(owners.split(" ")).map(ArchitectureTest::module).toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(framework)
        .check(PRODUCT);
  }

  @Test
  void thePipelineAndTheAnalysesReadNoWallClock() {
    noClasses()
        .that()
        .resideInAnyPackage(module("core"), module("ml"))
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(Clock.class)
        .check(PRODUCT);
  }
}
