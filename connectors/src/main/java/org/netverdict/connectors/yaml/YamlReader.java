package org.netverdict.connectors.yaml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.SettingsReader;
import org.netverdict.core.config.TypedText;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLParser;

/** Reads YAML into nodes that know their lines. */
public final class YamlReader implements SettingsReader {
  private final YAMLFactory factory = new YAMLFactory();

  @Override
  public Node read(String fileName, byte[] content, Problems problems) {
    Node nothing = new Node.Text(fileName + ":1", "");
    try (YAMLParser parser =
        (YAMLParser) factory.createParser(ObjectReadContext.empty(), text(content))) {
      if (parser.nextToken() == null) {
        return nothing;
      }
      Node root = value(parser, place(fileName, parser), fileName, problems);
      if (parser.nextToken() != null && !parser.getString().isEmpty()) {
        problems.add(
            place(fileName, parser),
            "a second YAML document starts here; remove the \"---\" line above it");
      }
      return root;
    } catch (JacksonException e) {
      // The library's own message quotes the line, which may hold a secret.
      if (e.getCause() instanceof MarkedYamlEngineException marked) {
        problems.add(
            fileName + marked.getProblemMark().map(mark -> ":" + (mark.getLine() + 1)).orElse(""),
            "not valid YAML: " + marked.getProblem());
      } else {
        problems.add(fileName, "not valid YAML: " + e.getOriginalMessage());
      }
    } catch (CharacterCodingException _) {
      TypedText.decode(fileName, content, problems);
    } catch (IOException e) {
      problems.add(fileName, "not valid YAML: " + UserError.reason(e));
    }
    return nothing;
  }

  /**
   * Text copied from a web page has no-break spaces, which look like blanks but are none to YAML.
   */
  private static String text(byte[] content) throws IOException {
    StringWriter text = new StringWriter();
    new YamlUnicodeReader(new ByteArrayInputStream(content)).transferTo(text);
    return text.toString().replace('\u00a0', ' ');
  }

  private static Node value(YAMLParser parser, String place, String fileName, Problems problems) {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, place(fileName, parser), fileName, problems));
      }
      return new Node.Items(place, items);
    }
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Node> entries = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = TypedText.composed(parser.currentName());
        String keyPlace = place(fileName, parser);
        parser.nextToken();
        Node earlier = entries.putIfAbsent(key, value(parser, keyPlace, fileName, problems));
        if (earlier != null) {
          problems.add(keyPlace, Words.quoted(key) + " is already set at " + earlier.place());
        }
      }
      return new Node.Entries(place, entries);
    }
    if (parser.isCurrentAlias()) {
      problems.add(
          place,
          "a value that starts with * is a YAML alias, which is not supported; write it out or put"
              + " it in quotes");
    }
    return new Node.Text(
        place, parser.currentToken() == JsonToken.VALUE_NULL ? "" : parser.getString());
  }

  private static String place(String fileName, JsonParser parser) {
    return fileName + ":" + parser.currentTokenLocation().getLineNr();
  }
}
