package org.netverdict.rules.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleFiles;

/** One raw input of a case: text written in it, or a file beside it. */
record CaseInput(String name, ByteBuffer content, ReadOptions options) {
  static Optional<CaseInput> read(Node node, RuleFiles files, String caseFile, Problems problems) {
    Node map =
        node instanceof Node.Text ? new Node.Entries(node.place(), Map.of("text", node)) : node;
    Section part = new Section(map, files.folder(), problems);
    ReadOptions options = ReadOptions.from(part);
    Optional<CaseInput> text =
        part.get("text", Repetition::expand)
            .map(lines -> new CaseInput(node.place() + ": input", UTF_8.encode(lines), options));
    Optional<CaseInput> file =
        part.get(
            "file",
            name -> new CaseInput(name, ByteBuffer.wrap(beside(files, caseFile, name)), options));
    if (part.has("text") == part.has("file")) {
      part.problem("input", "expected either \"text\" or \"file\"");
    }
    part.rejectUnknownKeys();
    return text.or(() -> file);
  }

  private static byte[] beside(RuleFiles files, String caseFile, String name) {
    String inside =
        Path.of(caseFile).resolveSibling(name).normalize().toString().replace('\\', '/');
    try {
      return files.names().contains(inside)
          ? files.bytes(inside)
          : Files.readAllBytes(files.folder().resolve(inside));
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot read " + files.shown(inside) + ": " + UserError.reason(e));
    }
  }

  /** Reads it as {@code analyze} would. What is rejected is added to the failures. */
  EventReader open(State state, List<String> failures) throws IOException {
    InputStream bytes =
        new ByteArrayInputStream(content.array(), content.arrayOffset(), content.limit());
    InputStream in =
        new BufferedInputStream(name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes);
    in.mark(Format.HEAD_BYTES);
    byte[] head = in.readNBytes(Format.HEAD_BYTES);
    in.reset();
    Format format =
        Formats.choose(head, options)
            .orElseThrow(() ->
                new UserError(name + ": the format was not recognised; name it with \"format\""));
    Reading reading = new Reading(rejection -> failures.add(rejection.toString()));
    return format.reader(in, new Source(name, Instant.now(), false, options, state, reading));
  }
}
