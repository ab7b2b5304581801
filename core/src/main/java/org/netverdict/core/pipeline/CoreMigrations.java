package org.netverdict.core.pipeline;

import java.util.List;
import org.netverdict.core.state.Migration;

/** The migrations of the stores that hold this module's types. */
public final class CoreMigrations implements Migration.Provider {
  @Override
  public List<Migration> migrations() {
    return List.of(Migration.unchanged("*outbox/items", 1));
  }
}
