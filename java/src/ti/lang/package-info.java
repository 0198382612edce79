/** Runs Titanium programs that keep to Java's syntax. Begin at {@link ti.lang.Launcher}. */
package ti.lang;
