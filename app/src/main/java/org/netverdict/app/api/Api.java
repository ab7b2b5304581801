package org.netverdict.app.api;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.netverdict.core.UserError;
import org.netverdict.routes.web.Reply;
import org.netverdict.routes.web.WebRequest;
import tools.jackson.databind.node.ObjectNode;

/** Finds a request's operation, holds the user to its role, and calls it. Thread-safe. */
public final class Api {
  /** A change may wait for the engine, and must leave the port threads for {@code /health}. */
  private static final int MOST_CHANGES_AT_ONCE = 8;

  private final List<Operation<?, ?>> operations;
  private final Semaphore changing = new Semaphore(MOST_CHANGES_AT_ONCE);

  public Api(List<Operation<?, ?>> given) {
    operations = new ArrayList<>(given);
    operations.add(
        Operation.get(
            "/openapi.json",
            "This description",
            Operation.Nothing.class,
            ObjectNode.class,
            (_, _) -> OpenApi.of(operations)));
  }

  /** Returns the operation that the user asks for and may call, or throws {@link UserError}. */
  public Operation<?, ?> find(User user, WebRequest request) {
    List<Operation<?, ?>> onPath =
        operations.stream()
            .filter(operation -> operation.match(request.path()).isPresent())
            .toList();
    Operation<?, ?> found =
        onPath.stream()
            .filter(operation -> operation.method().equals(request.method()))
            .findFirst()
            .orElseThrow(() ->
                new ApiError(
                    onPath.isEmpty() ? 404 : 405,
                    "there is no such call; /api/openapi.json lists them"));
    if (!user.role().includes(found.role())) {
      throw new ApiError(
          403, "this needs the role " + found.role() + ", and yours is " + user.role());
    }
    return found;
  }

  /** Answers, or throws {@link UserError}. */
  public Reply answer(User user, WebRequest request, byte[] body) {
    Operation<?, ?> operation = find(user, request);
    if (operation.method().equals("GET")) {
      return ApiJson.reply(200, operation.call(user, request, body));
    }
    if (!changing.tryAcquire()) {
      throw new ApiError(503, "many changes are under way; send this again in a moment");
    }
    try {
      return ApiJson.reply(200, operation.call(user, request, body));
    } finally {
      changing.release();
    }
  }
}
