package org.netverdict.routes.web;

import java.util.List;
import java.util.Optional;

/** What answers the requests for some paths of a {@link WebServer}. Many threads call it. */
public interface WebApplication {
  /** Returns one that gives the same reply to every request. */
  static WebApplication refusing(List<String> paths, Reply refusal) {
    return new WebApplication() {
      @Override
      public List<String> paths() {
        return paths;
      }

      @Override
      public Optional<Reply> screen(WebRequest request) {
        return Optional.of(refusal);
      }

      @Override
      public Reply answer(WebRequest request, byte[] body) {
        return refusal;
      }
    };
  }

  /** Returns its paths, each of which may end in {@code *}. */
  List<String> paths();

  /** Refuses a request before its body is read. It must not block. */
  Optional<Reply> screen(WebRequest request);

  /** Answers a request that was not refused. It may block. */
  Reply answer(WebRequest request, byte[] body);
}
