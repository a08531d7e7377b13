"""Binary parse trees and the parsers that make them."""
