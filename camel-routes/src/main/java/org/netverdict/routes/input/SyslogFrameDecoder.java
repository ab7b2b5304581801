package org.netverdict.routes.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.routes.ConnectionLimit;

/**
 * Splits a TCP stream into messages: lines, or the counted frames of RFC 6587. The messages of one
 * read go on as one {@link MessageBatch}.
 */
final class SyslogFrameDecoder extends ByteToMessageDecoder {
  static final int LONGEST = 256 * 1024;
  private static final int MOST_DIGITS = 7;

  private final Address peer;
  private final MessageBuffer messages;
  private final Consumer<String> problems;
  private final ConnectionLimit.OpenConnection connection;
  private int searched;
  private boolean inLongLine;
  private int bytesToSkip;
  private boolean broken;

  /**
   * Makes a decoder. The buffer is empty between calls, so the decoders of a thread can share it.
   */
  SyslogFrameDecoder(
      Address peer,
      MessageBuffer messages,
      ConnectionLimit.OpenConnection connection,
      Consumer<String> problems) {
    this.peer = peer;
    this.messages = messages;
    this.connection = connection;
    this.problems = problems;
  }

  /** Says that the sender is being cut off, so that an open line is not taken for a whole one. */
  void cutOff() {
    broken = true;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    split(in, false, out);
    connection.holds(in.readableBytes());
  }

  @Override
  protected void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (broken && in.isReadable() && !inLongLine) {
      problems.accept("the connection broke off in the middle of a message");
    }
    split(in, !broken, out);
  }

  private void split(ByteBuf in, boolean ended, List<Object> out) {
    while (in.isReadable() && step(in, ended)) {
      if (messages.isFull()) {
        flush(out);
      }
    }
    flush(out);
  }

  private void flush(List<Object> out) {
    if (messages.count() > 0) {
      connection.finishedMessage();
      out.add(messages.take());
    }
  }

  /** Takes or skips one message, and returns false if more bytes are needed. */
  private boolean step(ByteBuf in, boolean ended) {
    if (bytesToSkip > 0) {
      int skipped = Math.min(bytesToSkip, in.readableBytes());
      in.skipBytes(skipped);
      bytesToSkip -= skipped;
      return true;
    }
    int header = inLongLine ? 0 : countLength(in);
    if (header > 0) {
      int length = Integer.parseInt(in.toString(in.readerIndex(), header - 1, UTF_8));
      if (header + length > LONGEST) {
        tooLong();
        bytesToSkip = header + length;
      } else if (header + length <= in.readableBytes() || ended) {
        in.skipBytes(header);
        keep(in, Math.min(length, in.readableBytes()));
      } else {
        return false;
      }
      searched = 0;
      return true;
    }
    int feed = in.indexOf(in.readerIndex() + searched, in.writerIndex(), (byte) '\n');
    int length = feed < 0 ? in.readableBytes() : feed + 1 - in.readerIndex();
    searched = 0;
    if (inLongLine || length > LONGEST) {
      tooLong();
      inLongLine = feed < 0;
      in.skipBytes(length);
    } else if (feed >= 0 || ended) {
      keep(in, length);
    } else {
      searched = length;
      return false;
    }
    return true;
  }

  private void keep(ByteBuf in, int length) {
    ByteBuffer into = messages.bytes();
    in.readBytes(into.slice(into.position(), length));
    into.position(into.position() + length);
    messages.keepMessage(peer);
  }

  private void tooLong() {
    if (!inLongLine) {
      problems.accept("a message is longer than 256 KiB");
    }
  }

  /** Returns the length of a count and its space, if a syslog priority follows them; else 0. */
  private static int countLength(ByteBuf in) {
    int start = in.readerIndex();
    int at = start;
    while (at < in.writerIndex()
        && at - start < MOST_DIGITS
        && in.getByte(at) >= '0'
        && in.getByte(at) <= '9') {
      at++;
    }
    boolean counted =
        at > start
            && at + 1 < in.writerIndex()
            && in.getByte(at) == ' '
            && in.getByte(at + 1) == '<';
    return counted ? at + 1 - start : 0;
  }
}
