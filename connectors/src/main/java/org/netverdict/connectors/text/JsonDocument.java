package org.netverdict.connectors.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/**
 * Picks the wanted values out of one JSON object after another, building no tree. A dotted name
 * finds its value whether the document nests it or spells it with dots. Of a list, the first value
 * counts.
 */
public final class JsonDocument {
  private static final int DEEPEST = 200;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .build();

  private static final class Branch {
    final Map<String, Branch> children = new HashMap<>();
    @Nullable Field field;
  }

  private final Branch root = new Branch();
  private final Map<String, Branch> branches = new HashMap<>(Map.of("", root));
  private final List<Field> filled = new ArrayList<>();

  /** Returns the field that each {@link #read} fills from the value of that dotted name. */
  public Field field(String name) {
    Branch branch = branch(name);
    if (branch.field == null) {
      branch.field = new Field(name);
    }
    return branch.field;
  }

  /** Makes a second name fill the field of the first. */
  public void alias(String otherName, String name) {
    branch(otherName).field = field(name);
  }

  /** Makes the members of an envelope, such as "_source", read as the document's own. */
  public void unwrap(String name) {
    root.children.put(name, root);
  }

  /** Fills the fields from the line, or throws {@link BadRecord}. */
  public void read(Line line) {
    try {
      parse(line);
    } catch (BadRecord e) {
      // Sensors copy payload bytes into strings, so what is not UTF-8 must not cost the record.
      parse(line.withoutStrayBytes());
    }
  }

  /** Returns the objects in the list at a JSON pointer, in a document that has been read. */
  public static List<Line> objects(Line document, String pointer) {
    List<Line> objects = new ArrayList<>();
    Line line = document.withoutStrayBytes();
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), line.bytes())) {
      while (parser.nextToken() != null) {
        TokenStreamContext list = parser.streamReadContext().getParent();
        if (parser.isExpectedStartObjectToken() && list.inArray()) {
          boolean wanted = list.getParent().pathAsPointer().toString().equals(pointer);
          int from = (int) parser.currentTokenLocation().getByteOffset();
          int to = (int) parser.skipChildren().currentLocation().getByteOffset();
          if (wanted) {
            objects.add(new Line(line.bytes(), from, to, line.number(), line.received()));
          }
        }
      }
    } catch (JacksonException e) {
      throw new BadRecord("damaged JSON: " + e.getOriginalMessage());
    }
    return objects;
  }

  /** Returns the first object of that name in a document that has been read. */
  public static Line member(Line document, String name) {
    Line line = document.withoutStrayBytes();
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), line.bytes())) {
      while (parser.nextToken() != null) {
        if (parser.isExpectedStartObjectToken() && name.equals(parser.currentName())) {
          int from = (int) parser.currentTokenLocation().getByteOffset();
          int to = (int) parser.skipChildren().currentLocation().getByteOffset();
          return new Line(line.bytes(), from, to, line.number(), line.received());
        }
      }
    }
    throw new BadRecord("the record has no object " + Words.quoted(name));
  }

  private void parse(Line line) {
    filled.forEach(Field::clear);
    filled.clear();
    try (JsonParser parser =
        JSON.createParser(
            ObjectReadContext.empty(), line.bytes(), line.from(), line.to() - line.from())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new BadRecord("expected a JSON object");
      }
      members(parser, root);
      if (parser.nextToken() != null) {
        throw new BadRecord("more follows the JSON object on its line");
      }
    } catch (UnexpectedEndOfInputException e) {
      throw new BadRecord("the JSON is cut short");
    } catch (StreamConstraintsException e) {
      throw new BadRecord(
          "the JSON nests deeper than " + DEEPEST + " levels, or has an endless name or number");
    } catch (JacksonException e) {
      throw new BadRecord("damaged JSON: " + e.getOriginalMessage());
    }
  }

  private void members(JsonParser parser, Branch parent) {
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      Branch branch = parent.children.get(name);
      JsonToken token = parser.nextToken();
      if (branch == null) {
        parser.skipChildren();
      } else if (token == JsonToken.START_OBJECT) {
        members(parser, branch);
      } else if (token == JsonToken.START_ARRAY) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          value(parser, branch.field);
          parser.skipChildren();
        }
      } else {
        value(parser, branch.field);
      }
    }
  }

  private void value(JsonParser parser, @Nullable Field field) {
    JsonToken token = parser.currentToken();
    if (field == null
        || field.isPresent()
        || !token.isScalarValue()
        || token == JsonToken.VALUE_NULL) {
      return;
    }
    filled.add(field);
    if (token == JsonToken.VALUE_NUMBER_INT && parser.getStringLength() < 19) {
      field.set(parser.getLongValue());
    } else {
      field.set(parser.getString());
    }
  }

  /** Links a name to each of its ancestors by the rest of the name, dots and all. */
  private Branch branch(String name) {
    Branch branch = branches.get(name);
    if (branch == null) {
      branch = new Branch();
      branches.put(name, branch);
      root.children.put(name, branch);
      for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
        branch(name.substring(0, dot)).children.put(name.substring(dot + 1), branch);
      }
    }
    return branch;
  }
}
