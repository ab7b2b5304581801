package org.netverdict.routes;

import java.io.IOException;
import java.util.Collection;
import java.util.regex.Pattern;
import org.apache.camel.TypeConverter;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.impl.converter.DefaultTypeConverter;
import org.apache.camel.support.PluginHelper;

/**
 * A Camel context with Camel's core type converters alone. Those of the components would load parts
 * of Netty, Vert.x and an HTTP client at every start, and the engine's routes convert nothing.
 */
final class LeanCamelContext extends DefaultCamelContext {
  private static final Pattern OF_A_COMPONENT =
      Pattern.compile("org\\.apache\\.camel\\.(component|http|attachment)\\..*");

  LeanCamelContext() {
    super(false);
  }

  @Override
  protected TypeConverter createTypeConverter() {
    return new DefaultTypeConverter(
        this, PluginHelper.getPackageScanClassResolver(this), getInjector(), false, false) {
      @Override
      protected Collection<String> findTypeConverterLoaderClasses() throws IOException {
        return super.findTypeConverterLoaderClasses().stream()
            .filter(OF_A_COMPONENT.asMatchPredicate().negate())
            .toList();
      }
    };
  }
}
