package org.netverdict.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;
import org.netverdict.core.UserError;

class RoutesTest {
  @Test
  void theConvertersOfTheServersAreNotLoaded() {
    try (Routes routes = new Routes()) {
      assertThat(routes.camel().getTypeConverterRegistry().lookup(byte[].class, ByteBuf.class))
          .isNull();
      assertThat(routes.camel().getTypeConverter().convertTo(Integer.class, "7")).isEqualTo(7);
    }
  }

  @Test
  void aRoutesFailureIsThrownToTheSenderAsWhatItWas() {
    try (Routes routes = new Routes()) {
      routes.add(
          new RouteBuilder() {
            @Override
            public void configure() {
              from("direct:in")
                  .errorHandler(noErrorHandler())
                  .process(exchange -> {
                    if (exchange.getIn().getBody() instanceof Error error) {
                      throw error;
                    }
                    throw exchange.getIn().getMandatoryBody(Exception.class);
                  });
            }
          });
      Consumer<Throwable> in = routes.entrance("direct:in");

      assertThatThrownBy(() -> in.accept(new UserError("mend it"))).isInstanceOf(UserError.class);
      assertThatThrownBy(() -> in.accept(new IOException("full")))
          .isInstanceOf(UncheckedIOException.class);
      assertThatThrownBy(() -> in.accept(new LinkageError())).isInstanceOf(LinkageError.class);
    }
  }
}
