package org.netverdict.rules.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.core.Words;

/** A rule file cut into words, numbers, texts and symbols, and the reader's place in it. */
final class Tokens {
  enum Kind {
    WORD,
    NUMBER,
    TEXT,
    SYMBOL,
    END
  }

  /** One token. For a text, the value is what its quotes and escapes stand for. */
  record Token(Kind kind, String value, int line, int start, int end) {}

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<blank>[\\s\\h]+|(?://|#)[^\\n]*|/\\*(?s:.*?)\\*/)"
              + "|(?<WORD>[A-Za-z_$][\\w$]*)"
              + "|(?<NUMBER>(?:\\d[\\d_]*(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d+)?\\w*)"
              + "|(?<TEXT>\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+')"
              + "|(?<SYMBOL>[-+*/<>=!]=|&&|\\|\\||\\+\\+|--|->|::|/\\*|(?s:.))");
  private static final List<Kind> GROUPS = List.of(Kind.WORD, Kind.NUMBER, Kind.TEXT, Kind.SYMBOL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([nt\\\\\"']))");
  private static final int DEEPEST = 60;

  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  private int position;
  private int blamed;
  private int depth;

  Tokens(String source) {
    this.source = source;
    Matcher match = TOKEN.matcher(source);
    int line = 1;
    while (match.find()) {
      String text = match.group();
      int group = 1;
      while (match.start(group) < 0) {
        group++;
      }
      if (group > 1) {
        Kind kind = GROUPS.get(group - 2);
        tokens.add(
            new Token(
                kind, kind == Kind.TEXT ? unquote(text) : text, line, match.start(), match.end()));
      }
      for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
        line++;
      }
      if (text.equals("/*")) {
        break;
      }
    }
    int last = tokens.isEmpty() ? 1 : tokens.get(tokens.size() - 1).line();
    tokens.add(new Token(Kind.END, "", last, source.length(), source.length()));
  }

  Token peek(int ahead) {
    return tokens.get(Math.max(0, Math.min(position + ahead, tokens.size() - 1)));
  }

  boolean at(Kind kind) {
    return peek(0).kind() == kind;
  }

  boolean at(String value) {
    return at(0, value);
  }

  boolean at(int ahead, String value) {
    return peek(ahead).kind() != Kind.TEXT && peek(ahead).value().equals(value);
  }

  boolean atLineStart() {
    return position == 0 || peek(-1).line() < peek(0).line();
  }

  Token next() {
    Token token = peek(0);
    blamed = position;
    position = Math.min(position + 1, tokens.size() - 1);
    return token;
  }

  boolean take(String value) {
    boolean found = at(value);
    if (found) {
      next();
    }
    return found;
  }

  void expect(String value) {
    if (!take(value)) {
      throw unexpected('"' + value + '"');
    }
  }

  String expect(Kind kind, String what) {
    if (!at(kind)) {
      throw unexpected(what);
    }
    return next().value();
  }

  /** Reads a name that may have dots in it. */
  String dottedName(String what) {
    StringBuilder name = new StringBuilder(expect(Kind.WORD, what));
    while (take(".")) {
      name.append('.').append(take("*") ? "*" : expect(Kind.WORD, what));
    }
    return name.toString();
  }

  Mistake unexpected(String wanted) {
    Token found = peek(0);
    // What is missing at the end of something is sought where it should have been.
    if (!Set.of("\")\"", "\";\"", "\"end\"").contains(wanted)) {
      blamed = position;
    }
    return new Mistake(
        switch (found.kind() == Kind.SYMBOL ? found.value() : "") {
          case "\"", "'" -> "this text has no closing quote on its line";
          case "\u201c", "\u201d", "\u2018", "\u2019" ->
              "a typographic quote; type a plain \" instead";
          case "/*" -> "this comment has no closing */";
          case "=" -> "\"=\" does not compare; write \"==\", \">=\" or \"<=\"";
          case "->", "::" -> "lambdas and method references are not allowed in a rule";
          default ->
              "expected "
                  + wanted
                  + ", not "
                  + (at(Kind.END) ? "the end of the file" : Words.quoted(found.value()));
        });
  }

  /** Reads something nested, to a depth that cannot exhaust the stack. */
  <T> T nested(Supplier<T> reader) {
    try {
      if (++depth > DEEPEST) {
        throw new Mistake("this is nested too deeply; split it up");
      }
      return reader.get();
    } finally {
      depth--;
    }
  }

  /** Does a step whose mistakes belong to an earlier token. */
  <T> T blaming(int earlier, Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException e) {
      blamed = earlier;
      throw e;
    }
  }

  /** Returns the line to name for the mistake just thrown. */
  int blamedLine() {
    return tokens.get(blamed).line();
  }

  int position() {
    return position;
  }

  void moveTo(int index) {
    position = index;
  }

  /** Returns the source from the token at the index to the last one read. */
  String sourceFrom(int index) {
    return source.substring(tokens.get(index).start(), peek(-1).end());
  }

  /** Other backslashes stay, so that a regular expression can be typed either way. */
  private static String unquote(String quoted) {
    return ESCAPE
        .matcher(quoted.substring(1, quoted.length() - 1))
        .replaceAll(escape ->
            Matcher.quoteReplacement(
                escape.group(1) != null
                    ? Character.toString(Integer.parseInt(escape.group(1), 16))
                    : escape.group(2).replace('n', '\n').replace('t', '\t')));
  }
}
