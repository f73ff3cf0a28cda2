import { allMatches, anyOf, wordMap } from '../text/patterns.js';

export const SCALES = wordMap({
  'hundred hundreds sau': 1e2,
  'thousand thousands tausend tsd mil miles_de mille milliers hazar hazaar k': 1e3,
  'lakh lakhs lac lacs': 1e5,
  'million millions millionen millon millones mio mn mm mln mill m': 1e6,
  'crore crores karor cr': 1e7,
  'billion billions milliarde milliarden milliard milliards mil_millones mrd mds md bn bln arab b': 1e9,
  'trillion trillions billionen billon billones tn trn t': 1e12,
});

/** `$` alone fits any dollar. */
export const CURRENCIES = wordMap({
  '$ dollar dollars dolar dolares': '$',
  'us$ usd us_dollar us_dollars u.s._dollars us-dollar': '$US',
  'c$ ca$ cad canadian_dollars': '$CA',
  'a$ au$ aud australian_dollars': '$AU',
  'nz$ nzd new_zealand_dollars': '$NZ',
  'hk$ hkd hong_kong_dollars': '$HK',
  's$ sgd singapore_dollars': '$SG',
  '€ eur euro euros': 'EUR',
  '£ gbp pounds_sterling british_pounds sterling pounds pound pfund libras livres': 'GBP',
  '¥ jpy yen japanese_yen': '¥',
  'cny rmb yuan renminbi chinese_yuan': '¥CN',
  'chf swiss_francs swiss_franc francs franken schweizer_franken francos': 'CHF',
  '₨ rs rs. rupee rupees rupay rupaye': 'Rs',
  '₹ inr indian_rupees': 'RsIN',
  'pkr pakistani_rupees': 'RsPK',
  'kr kronor kroner krona krone': 'kr',
  'sek swedish_kronor': 'krSE',
  'nok norwegian_kroner': 'krNO',
  'dkk danish_kroner': 'krDK',
  'mxn pesos mexican_pesos': 'MXN',
  'r$ brl reais brazilian_reais': 'BRL',
  '₩ krw won korean_won south_korean_won': 'KRW',
  '₽ rub rubles roubles russian_rubles russian_roubles': 'RUB',
  'zar rand south_african_rand': 'ZAR',
  'pln zloty zlotys polish_zloty': 'PLN',
  'aed dirhams uae_dirhams': 'AED',
  'thb baht thai_baht': 'THB',
  'lira turkish_lira': 'TRY',
  'ngn naira nigerian_naira': 'NGN',
  'riyals saudi_riyals': 'SAR',
  'shekels israeli_shekels': 'ILS',
  'idr rupiah indonesian_rupiah': 'IDR',
  'myr ringgit malaysian_ringgit': 'MYR',
});

export function sameCurrency(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}

export interface PhysicalUnit {
  of: string;
  size: number;
}

const sized = (of: string, sizes: Record<string, number>): [string, PhysicalUnit][] =>
  [...wordMap(sizes)].map(([word, size]) => [word, { of, size }]);

export const MEASURES: ReadonlyMap<string, PhysicalUnit> = new Map([
  ...sized('length', {
    'mm millimeters millimetres': 0.001,
    'cm centimeters centimetres': 0.01,
    'm meter meters metre metres metros': 1,
    'km kilometer kilometers kilometre kilometres kilometros': 1000,
    'inch inches': 0.0254,
    'ft foot feet': 0.3048,
    'yard yards': 0.9144,
    'mi mile miles': 1609.344,
  }),
  ...sized('mass', {
    'mg milligrams': 1e-6,
    'g gram grams': 0.001,
    'kg kilogram kilograms kilos': 1,
    'tonne tonnes ton tons metric_tons tonnen toneladas': 1000,
    'lb lbs': 0.45359237,
    'oz ounces': 0.028349523125,
  }),
  ...sized('time', {
    'second seconds': 1,
    'minute minutes min': 60,
    'hour hours stunden horas heures': 3600,
    'day days tage dias jours': 86_400,
    'week weeks wochen semanas semaines': 604_800,
    'month months monate meses mois': 2_629_800,
    'year years jahre anos ans': 31_557_600,
  }),
  ...sized('volume', {
    'ml milliliters millilitres': 0.001,
    'liter liters litre litres': 1,
    gallons: 3.785411784,
  }),
  ...sized('area', {
    'square_meters square_metres sq_m m²': 1,
    'square_feet sq_ft': 0.09290304,
    'square_kilometers square_kilometres sq_km km²': 1e6,
    'square_miles sq_mi': 2_589_988.11,
    'acre acres': 4046.8564224,
    'hectare hectares': 1e4,
  }),
  ...sized('speed', {
    'km/h kph kilometers_per_hour kilometres_per_hour': 1,
    'mph miles_per_hour': 1.609344,
  }),
  ...sized('power', { watts: 1, 'kw kilowatts': 1e3, 'mw megawatts': 1e6, 'gw gigawatts': 1e9 }),
  ...sized('energy', { kwh: 1, mwh: 1e3, gwh: 1e6, twh: 1e9 }),
  ...sized('data', { 'kb kilobytes': 1, 'mb megabytes': 1e3, 'gb gigabytes': 1e6, 'tb terabytes': 1e9 }),
  ...sized('celsius', { '°c °_c degrees_celsius celsius': 1 }),
  ...sized('fahrenheit', { '°f °_f degrees_fahrenheit fahrenheit': 1 }),
]);

/** A pattern for the keys of a look-up, longest first. */
export function joinKeys(map: ReadonlyMap<string, unknown>): string {
  const keys = [...map.keys()].sort((one, other) => other.length - one.length);
  return anyOf(keys.map((key) => key.replace(/[$.]/g, '\\$&').replaceAll(' ', '_')).join(' '));
}

const SCALE_NOTE = new RegExp(
  '(?:\\b(?:in|en|usd|eur|gbp) ?|[$€£(] ?)(?:[$€£] ?)?' +
    `(${anyOf('thousands? millions? billions? tausend millionen millones milliers lakhs? crores? mio mn bn')})\\b` +
    "|[$€£](m|k)\\b|[$€£('](?:000)s?(?![\\d,.])",
  'g',
);

/** The scales that headings such as "(in millions)" give to bare numbers, in order. */
export function scalesNoted(folded: string): number[] {
  return allMatches(SCALE_NOTE, folded).map((note) => SCALES.get(note[1] ?? note[2] ?? '') ?? 1e3);
}
