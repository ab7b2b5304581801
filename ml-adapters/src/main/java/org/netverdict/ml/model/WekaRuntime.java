package org.netverdict.ml.model;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** Keeps Weka out of the home folder and off the network. */
public final class WekaRuntime {
  private static boolean configured;

  private WekaRuntime() {}

  /** Must run before Weka is first used. Everything in this package that reaches Weka calls it. */
  public static synchronized void configure() {
    if (configured) {
      return;
    }
    configured = true;
    // Weka creates its home only when it trains, and would load packages from one it could guess.
    Path home =
        Path.of(System.getProperty("java.io.tmpdir"), "netverdict-weka-" + UUID.randomUUID());
    System.setProperty("WEKA_HOME", home.toString());
    for (String entry : List.of("", "packages", "props", "native", "repCache", "weka.log")) {
      home.resolve(entry).toFile().deleteOnExit();
    }
    System.setProperty("weka.packageManager.offline", "true");
    System.setProperty("weka.packageManager.loadPackages", "false");
    // Despite its name, this only stops Weka from searching the class path for partial names.
    System.setProperty("weka.test.maventest", "true");
    for (String library : List.of("BLAS", "LAPACK", "ARPACK")) {
      System.setProperty(
          "com.github.fommil.netlib." + library, "com.github.fommil.netlib.F2j" + library);
    }
  }
}
