package org.netverdict.app.service;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.output.DeadLetter;

/** Gives each test a rig in a folder of its own. */
abstract class RigTestBase {
  @TempDir Path folder;
  Rig rig;

  @BeforeEach
  void makeRig() {
    rig = new Rig(folder);
  }

  @AfterEach
  void stopRig() throws InterruptedException {
    rig.close();
  }

  List<DeadLetter> deadLetters(int count) throws Exception {
    List<DeadLetter> letters = new ArrayList<>();
    Await.until(
        count + " dead letters",
        () -> {
          letters.clear();
          rig.deadLetters().forEach(letters::add);
          return letters.size() >= count;
        });
    return letters;
  }
}
